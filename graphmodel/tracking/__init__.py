"""Numba kernels that follow words and phrases through a page's history, a block at a time.

`windows` finds and splits what each revision changed. From its output, `tracker` gives each word
an identity and `phrases` applies the paper's rule. Both log when each item appears and goes, and
`fates` turns a log into runs.
"""
