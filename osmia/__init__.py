"""The science of Osmia: a plain library with no server, queue or database."""
