"""Each game's reports. They read only stored steps, so they import none of its rules."""
