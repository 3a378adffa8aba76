"""A live wiki, read through its Action API and kept current in the graph.

Every update compares the wiki's list of revisions with the graph's and fetches the difference.
The wiki's logs only say where to look, so an event that is missed or seen twice does no harm.
"""
