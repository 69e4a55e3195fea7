"""The screen side of boggle-assist. Internal: the command line is its only public face."""
