"""The emblems that a person can bear. Each is drawn in `games/static/kingpost/portraits.svg`."""

from django.db import models


class Emblem(models.TextChoices):
    OAK = "oak"
    TOWER = "tower"
    STAR = "star"
    MOON = "moon"
    SUN = "sun"
    KEY = "key"
    ANCHOR = "anchor"
    FISH = "fish"
    BIRD = "bird"
    SWORD = "sword"
    HEART = "heart"
    BELL = "bell"
