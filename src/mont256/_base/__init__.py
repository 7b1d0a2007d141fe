"""What every layer needs: errors, checks of arguments, messages and the back end."""
