import pytest


@pytest.fixture
def party(game):
    """A campaign of 8 entries, before the fight."""
    game.play("""
        init
        add Ana --level 3 --con 14 --vp 20 --ac 15
        add Bo --level 3 --con 12 --vp 20 --ac 15
        add Ogre --level 4 --con 15 --vp 30 --ac 12 --npc
        action ana sword --attack +6 --damage 1d8+3
        action bo bow --attack +5 --damage 1d8 --ranged
        action ogre club --attack +7 --damage 2d8
        action ogre roar --damage 6 --save will:14
    """)
    return game
