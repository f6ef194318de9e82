"""One module of pages for each subject. They read, and leave every write to a service."""
