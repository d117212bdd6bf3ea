"""By Dara, a made-up student."""


def mean_square(values):
    return (values**2).mean()
