"""From a Document to the compositions in it."""
