"""Work that is kept off the event loop: in threads, or in other processes."""
