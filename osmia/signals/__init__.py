"""From one measurement to its features. Nothing here sees a label."""
