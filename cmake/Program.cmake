# The bitsal program: the command line and the viewer.
