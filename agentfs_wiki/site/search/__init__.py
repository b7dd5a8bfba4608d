"""Search, by Pagefind: what is indexed, in which form, and when."""
