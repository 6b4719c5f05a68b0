"""From findings to a message: the table of links, the causes, the evidence and the words."""
