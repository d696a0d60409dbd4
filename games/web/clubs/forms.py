"""A club's forms. The services check the text, so that pages and the API refuse the same things."""

from django import forms

from games.models.clubs import LONGEST_NAME


class ClubForm(forms.Form):
    name = forms.CharField(
        required=False, widget=forms.TextInput({"maxlength": LONGEST_NAME, "required": True})
    )
    about = forms.CharField(
        label="About the club (optional)", required=False, widget=forms.Textarea({"rows": 3})
    )
    public = forms.BooleanField(
        label="Make it public",
        required=False,
        help_text="It is listed, and anyone can join it and read its members, standings and announcements.",
    )


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        label="Announcement",
        required=False,
        help_text="It is posted here, and sent to every member.",
        widget=forms.Textarea({"rows": 3, "required": True}),
    )
