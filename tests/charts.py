"""Reading a chart's marks back."""


def marks(chart, kind, panel=0, **wanted):
    found = [mark for mark in chart.groups[0][panel].marks if isinstance(mark, kind)]
    return [mark for mark in found if all(getattr(mark, key) == value for key, value in wanted.items())]
