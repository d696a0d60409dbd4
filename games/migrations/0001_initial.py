import django.db.models.deletion
import games.models.tables
import games.models.webhooks
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('account', '0009_emailaddress_unique_primary_email'),
        ('accounts', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='FailingAddress',
            fields=[
                ('address', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='failing', serialize=False, to='account.emailaddress')),
                ('reason', models.CharField(max_length=200)),
                ('since', models.DateTimeField()),
            ],
            options={
                'verbose_name_plural': 'failing addresses',
            },
        ),
        migrations.CreateModel(
            name='FeedHead',
            fields=[
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='feed_head', serialize=False, to=settings.AUTH_USER_MODEL)),
                ('last', models.PositiveBigIntegerField(default=0)),
                ('pruned', models.PositiveBigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='Heartbeat',
            fields=[
                ('name', models.CharField(max_length=20, primary_key=True, serialize=False)),
                ('at', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='Mailbox',
            fields=[
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to=settings.AUTH_USER_MODEL)),
                ('digest_minute', models.PositiveSmallIntegerField(default=0)),
                ('calendar_key', models.CharField(max_length=32, null=True, unique=True)),
            ],
            options={
                'verbose_name_plural': 'mailboxes',
            },
        ),
        migrations.CreateModel(
            name='Outage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('began_at', models.DateTimeField()),
                ('ended_at', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='Rating',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slug', models.CharField(max_length=40)),
                ('bot', models.CharField(default='', max_length=10)),
                ('mu', models.FloatField()),
                ('sigma', models.FloatField()),
                ('points', models.IntegerField()),
                ('games', models.PositiveIntegerField(default=0)),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='ratings', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Table',
            fields=[
                ('id', models.CharField(default=games.models.tables.new_code, editable=False, max_length=16, primary_key=True, serialize=False)),
                ('opening_key', models.CharField(default='', max_length=64)),
                ('invite', models.CharField(default=games.models.tables.new_code, max_length=16)),
                ('status', models.CharField(choices=[('waiting', 'Waiting'), ('playing', 'Playing'), ('finished', 'Finished'), ('cancelled', 'Cancelled')], default='waiting', max_length=10)),
                ('created_at', models.DateTimeField()),
                ('started_at', models.DateTimeField(null=True)),
                ('finished_at', models.DateTimeField(null=True)),
                ('expires_at', models.DateTimeField(null=True)),
                ('held', models.BooleanField(default=False)),
                ('rematch_id', models.CharField(default='', max_length=16)),
                ('slug', models.CharField(max_length=40)),
                ('rules', models.PositiveSmallIntegerField()),
                ('players', models.PositiveSmallIntegerField()),
                ('options', models.JSONField(default=dict)),
                ('clock', models.JSONField(null=True)),
                ('on_timeout', models.CharField(choices=[('bot', 'Bot'), ('forfeit', 'Forfeit')], default='bot', max_length=10)),
                ('visibility', models.CharField(choices=[('private', 'Private'), ('public', 'Public')], default='private', max_length=10)),
                ('seating', models.CharField(choices=[('random', 'Random'), ('listed', 'Listed')], default='random', max_length=10)),
                ('rated', models.BooleanField(default=False)),
                ('seed', models.CharField(default=games.models.tables.new_seed, max_length=64)),
                ('entropy', models.JSONField(default=list)),
                ('chance_drawn', models.PositiveIntegerField(default=0)),
                ('log_length', models.PositiveIntegerField(default=0)),
                ('steps_shown', models.JSONField(default=list)),
                ('snapshot', models.TextField(default='')),
                ('chat_length', models.PositiveIntegerField(default=0)),
                ('scores', models.JSONField(default=list)),
                ('winners', models.JSONField(default=list)),
                ('end_reason', models.CharField(default='', max_length=200)),
                ('outage_seen', models.PositiveBigIntegerField(default=0)),
                ('rating_due_at', models.DateTimeField(null=True)),
                ('fault', models.CharField(default='', max_length=200)),
                ('creator', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('place', models.PositiveSmallIntegerField(default=0)),
                ('status', models.CharField(choices=[('open', 'Open'), ('invited', 'Invited'), ('taken', 'Taken')], max_length=10)),
                ('entropy', models.CharField(default='', max_length=200)),
                ('bot', models.CharField(default='', max_length=10)),
                ('left', models.CharField(choices=[('resigned', 'Resigned'), ('forfeited', 'Forfeited')], default='', max_length=10)),
                ('stand_in', models.CharField(choices=[('turn', 'For Turn'), ('holding', 'Holding')], default='', max_length=10)),
                ('awaited', models.BooleanField(default=False)),
                ('prompt_number', models.PositiveIntegerField(default=0)),
                ('turn', models.PositiveIntegerField(default=0)),
                ('last_move_step', models.PositiveIntegerField(default=0)),
                ('turn_started_at', models.DateTimeField(null=True)),
                ('allowance', models.DurationField(null=True)),
                ('deadline', models.DateTimeField(null=True)),
                ('away_until', models.DateTimeField(null=True)),
                ('poked_by', models.PositiveIntegerField(default=0)),
                ('warnings_given', models.PositiveSmallIntegerField(default=0)),
                ('timeouts_in_a_row', models.PositiveSmallIntegerField(default=0)),
                ('queue', models.JSONField(default=list)),
                ('queue_occasion', models.CharField(default='', max_length=40)),
                ('dropped', models.JSONField(default=list)),
                ('play_only_move', models.BooleanField(null=True)),
                ('hint', models.CharField(default='', max_length=200)),
                ('autoplay_at', models.DateTimeField(null=True)),
                ('move_due_at', models.DateTimeField(null=True)),
                ('clock_due_at', models.DateTimeField(null=True)),
                ('user', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='seats', to=settings.AUTH_USER_MODEL)),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='games.table')),
            ],
        ),
        migrations.CreateModel(
            name='Review',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('total', models.PositiveIntegerField()),
                ('done', models.PositiveIntegerField(default=0)),
                ('findings', models.JSONField(default=list)),
                ('failed', models.BooleanField(default=False)),
                ('due_at', models.DateTimeField(null=True)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='reviews', to=settings.AUTH_USER_MODEL)),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='reviews', to='games.table')),
            ],
        ),
        migrations.CreateModel(
            name='Report',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('reason', models.TextField(blank=True, max_length=1000)),
                ('created_at', models.DateTimeField()),
                ('handled', models.BooleanField(default=False)),
                ('about', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('table', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='games.table')),
            ],
        ),
        migrations.CreateModel(
            name='Reply',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=64, unique=True)),
                ('message_id', models.CharField(default='', max_length=250)),
                ('received_at', models.DateTimeField()),
                ('played', models.TextField(default='')),
                ('refusal', models.TextField(default='')),
                ('answer_due_at', models.DateTimeField(null=True)),
                ('answer_attempts', models.PositiveSmallIntegerField(default=0)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('table', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.table')),
            ],
            options={
                'verbose_name_plural': 'replies',
            },
        ),
        migrations.CreateModel(
            name='RatingChange',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField()),
                ('points', models.IntegerField()),
                ('gained', models.IntegerField()),
                ('rating', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='changes', to='games.rating')),
                ('table', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rating_changes', to='games.table')),
            ],
        ),
        migrations.CreateModel(
            name='Notice',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveBigIntegerField(null=True)),
                ('kind', models.CharField(choices=[('invited', 'Invited'), ('declined', 'Declined'), ('cancelled', 'Cancelled'), ('expired', 'Expired'), ('started', 'Started'), ('your_turn', 'Your Turn'), ('queue_dropped', 'Queue Dropped'), ('poked', 'Poked'), ('nudge', 'Nudge'), ('last_warning', 'Last Warning'), ('long_silence', 'Long Silence'), ('timed_out', 'Timed Out'), ('game_over', 'Game Over'), ('webhook_off', 'Webhook Off')], max_length=20)),
                ('turn', models.PositiveIntegerField(default=0)),
                ('from_seat', models.PositiveSmallIntegerField(null=True)),
                ('detail', models.CharField(default='', max_length=200)),
                ('created_at', models.DateTimeField()),
                ('mail', models.CharField(choices=[('pending', 'Pending'), ('sent', 'Sent'), ('stale', 'Stale'), ('unwanted', 'Unwanted'), ('no_address', 'No Address'), ('failed', 'Failed')], default='pending', max_length=10)),
                ('mail_due_at', models.DateTimeField(null=True)),
                ('mail_leased_until', models.DateTimeField(null=True)),
                ('mail_attempts', models.PositiveSmallIntegerField(default=0)),
                ('mail_error', models.CharField(default='', max_length=200)),
                ('mailed_at', models.DateTimeField(null=True)),
                ('mail_held_at', models.DateTimeField(null=True)),
                ('mail_key', models.CharField(default='', max_length=32)),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='notices', to=settings.AUTH_USER_MODEL)),
                ('table', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='notices', to='games.table')),
            ],
        ),
        migrations.CreateModel(
            name='Note',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField()),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='notes', to=settings.AUTH_USER_MODEL)),
                ('table', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='games.table')),
            ],
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('kind', models.CharField(choices=[('start', 'Start'), ('move', 'Move'), ('resign', 'Resign'), ('forfeit', 'Forfeit'), ('timeout', 'Timeout'), ('close', 'Close'), ('note', 'Note')], max_length=10)),
                ('created_at', models.DateTimeField()),
                ('seats', models.JSONField(default=list)),
                ('move', models.CharField(default='', max_length=200)),
                ('by', models.CharField(choices=[('player', 'Player'), ('queue', 'Queue'), ('bot', 'Bot'), ('stand_in', 'Stand In'), ('site', 'Site')], default='site', max_length=10)),
                ('prompt', models.CharField(default='', max_length=16)),
                ('chance', models.JSONField(default=list)),
                ('events', models.JSONField(default=list)),
                ('audience', models.PositiveIntegerField()),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='games.table')),
            ],
            options={
                'verbose_name_plural': 'entries',
            },
        ),
        migrations.CreateModel(
            name='ChatLine',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('seat', models.PositiveSmallIntegerField()),
                ('text', models.CharField(max_length=500)),
                ('key', models.CharField(default='', max_length=64)),
                ('created_at', models.DateTimeField()),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='chat_lines', to=settings.AUTH_USER_MODEL)),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='chat', to='games.table')),
            ],
        ),
        migrations.CreateModel(
            name='Webhook',
            fields=[
                ('id', models.CharField(default=games.models.tables.new_code, editable=False, max_length=16, primary_key=True, serialize=False)),
                ('url', models.CharField(max_length=500)),
                ('shape', models.CharField(choices=[('json', 'JSON'), ('discord', 'Discord'), ('slack', 'Slack')], default='json', max_length=10)),
                ('types', models.JSONField(default=list)),
                ('secret', models.CharField(default=games.models.webhooks.new_secret, max_length=60)),
                ('created_at', models.DateTimeField()),
                ('active', models.BooleanField(default=True)),
                ('off_reason', models.CharField(default='', max_length=200)),
                ('cursor', models.PositiveBigIntegerField(default=0)),
                ('succeeded_at', models.DateTimeField(null=True)),
                ('leased_until', models.DateTimeField()),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='webhooks', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Delivery',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('message_id', models.CharField(default=games.models.tables.new_code, max_length=16)),
                ('type', models.CharField(max_length=20)),
                ('body', models.TextField()),
                ('created_at', models.DateTimeField()),
                ('status', models.CharField(choices=[('pending', 'Pending'), ('delivered', 'Delivered'), ('failed', 'Failed')], default='pending', max_length=10)),
                ('due_at', models.DateTimeField(null=True)),
                ('attempts', models.PositiveSmallIntegerField(default=0)),
                ('attempted_at', models.DateTimeField(null=True)),
                ('http_status', models.PositiveSmallIntegerField(null=True)),
                ('error', models.CharField(default='', max_length=200)),
                ('webhook', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='deliveries', to='games.webhook')),
            ],
            options={
                'verbose_name_plural': 'deliveries',
            },
        ),
        migrations.CreateModel(
            name='Block',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('blocked', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('by', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='blocks', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('by', 'blocked'), name='block_once')],
            },
        ),
        migrations.AddIndex(
            model_name='rating',
            index=models.Index(fields=['slug', '-points'], name='rating_leaders'),
        ),
        migrations.AddConstraint(
            model_name='rating',
            constraint=models.UniqueConstraint(fields=('user', 'slug'), name='rating_user_once'),
        ),
        migrations.AddConstraint(
            model_name='rating',
            constraint=models.UniqueConstraint(condition=models.Q(('user', None)), fields=('bot', 'slug'), name='rating_bot_once'),
        ),
        migrations.AddIndex(
            model_name='table',
            index=models.Index(condition=models.Q(('visibility', 'public')), fields=['status', '-created_at'], name='table_public'),
        ),
        migrations.AddIndex(
            model_name='table',
            index=models.Index(condition=models.Q(('expires_at__isnull', False)), fields=['expires_at'], name='table_expiry_due'),
        ),
        migrations.AddIndex(
            model_name='table',
            index=models.Index(condition=models.Q(('rating_due_at__isnull', False)), fields=['rating_due_at'], name='table_rating_due'),
        ),
        migrations.AddConstraint(
            model_name='table',
            constraint=models.UniqueConstraint(condition=models.Q(('opening_key', ''), _negated=True), fields=('creator', 'opening_key'), name='table_key_once'),
        ),
        migrations.AddIndex(
            model_name='seat',
            index=models.Index(condition=models.Q(('move_due_at__isnull', False)), fields=['move_due_at'], name='seat_move_due'),
        ),
        migrations.AddIndex(
            model_name='seat',
            index=models.Index(condition=models.Q(('clock_due_at__isnull', False)), fields=['clock_due_at'], name='seat_clock_due'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(fields=('table', 'number'), name='seat_number_once'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(fields=('user', 'table'), name='seat_user_once'),
        ),
        migrations.AddIndex(
            model_name='review',
            index=models.Index(condition=models.Q(('due_at__isnull', False)), fields=['due_at'], name='review_due'),
        ),
        migrations.AddConstraint(
            model_name='review',
            constraint=models.UniqueConstraint(fields=('table', 'user'), name='review_once'),
        ),
        migrations.AddIndex(
            model_name='reply',
            index=models.Index(condition=models.Q(('answer_due_at__isnull', False)), fields=['answer_due_at'], name='reply_answer_due'),
        ),
        migrations.AddConstraint(
            model_name='ratingchange',
            constraint=models.UniqueConstraint(fields=('rating', 'table'), name='rating_change_once'),
        ),
        migrations.AddIndex(
            model_name='notice',
            index=models.Index(condition=models.Q(('mail_due_at__isnull', False)), fields=['mail_due_at'], name='notice_mail_due'),
        ),
        migrations.AddConstraint(
            model_name='notice',
            constraint=models.UniqueConstraint(fields=('user', 'number'), name='notice_number_once'),
        ),
        migrations.AddConstraint(
            model_name='note',
            constraint=models.UniqueConstraint(fields=('user', 'table'), name='note_once'),
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(fields=('table', 'number'), name='entry_number_once'),
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(condition=models.Q(('kind', 'move')), fields=('table', 'prompt'), name='entry_prompt_once'),
        ),
        migrations.AddConstraint(
            model_name='chatline',
            constraint=models.UniqueConstraint(fields=('table', 'number'), name='chat_number_once'),
        ),
        migrations.AddIndex(
            model_name='delivery',
            index=models.Index(condition=models.Q(('due_at__isnull', False)), fields=['webhook', 'due_at'], name='delivery_due'),
        ),
    ]
