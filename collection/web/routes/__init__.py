"""One module for each screen: parse the request, call an action, show the result."""
