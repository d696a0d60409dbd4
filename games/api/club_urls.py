"""The routes of clubs, ladders and disputes."""

from django.urls import path

from games.api.views import clubs, disputes, ladders

routes = [
    path("clubs/", clubs.Clubs.as_view()),
    path("clubs/<id>/", clubs.OneClub.as_view()),
    path("clubs/<id>/join/", clubs.Join.as_view()),
    path("clubs/<id>/leave/", clubs.Leave.as_view()),
    path("clubs/<id>/invite/", clubs.Invite.as_view()),
    path("clubs/<id>/members/", clubs.Members.as_view()),
    path("clubs/<id>/members/<username>/", clubs.OneMember.as_view()),
    path("clubs/<id>/removed/", clubs.Removed.as_view()),
    path("clubs/<id>/removed/<username>/", clubs.OneRemoved.as_view()),
    path("clubs/<id>/announcements/", clubs.Announcements.as_view()),
    path("clubs/<id>/announcements/<int:number>/", clubs.OneAnnouncement.as_view()),
    path("clubs/<id>/tables/", clubs.Tables.as_view()),
    path("clubs/<id>/leaderboards/<game>/", clubs.Leaderboard.as_view()),
    path("clubs/<id>/ladders/<game>/", ladders.OneLadder.as_view()),
    path("clubs/<id>/ladders/<game>/join/", ladders.Join.as_view()),
    path("clubs/<id>/ladders/<game>/leave/", ladders.Leave.as_view()),
    path("clubs/<id>/ladders/<game>/challenges/", ladders.Challenges.as_view()),
    path("tables/<id>/pause/", disputes.AgreedPause.as_view()),
    path("tables/<id>/rulings/", disputes.Rulings.as_view()),
    path("tables/<id>/rulings/pause/", disputes.RulePause.as_view()),
    path("tables/<id>/rulings/resume/", disputes.RuleResume.as_view()),
    path("tables/<id>/rulings/give-time/", disputes.RuleTime.as_view()),
    path("tables/<id>/rulings/substitute/", disputes.RuleSubstitute.as_view()),
    path("tables/<id>/rulings/void/", disputes.RuleVoid.as_view()),
]
