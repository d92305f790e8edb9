import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        max_length=20,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[A-Za-z0-9_-]{3,20}\\Z",
                                "A name is 3 to 20 letters (a to z), digits, _ or -.",
                            )
                        ],
                        verbose_name="name",
                    ),
                ),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("guest", models.BooleanField(default=False, editable=False)),
                ("bot", models.BooleanField(default=False, editable=False)),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False, help_text="May open this admin site.", verbose_name="admin"
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True, help_text="May sign in.", verbose_name="open"
                    ),
                ),
                (
                    "joined_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="joined"
                    ),
                ),
                (
                    "seen_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="last seen"
                    ),
                ),
                (
                    "hides_ratings",
                    models.BooleanField(default=False, verbose_name="hides ratings while playing"),
                ),
                (
                    "erased_at",
                    models.DateTimeField(editable=False, null=True, verbose_name="erased"),
                ),
                ("revoked_at", models.DateTimeField(db_index=True, editable=False, null=True)),
                ("rating", models.IntegerField(default=1200, editable=False)),
                ("peak", models.IntegerField(default=1200, editable=False)),
                ("wins", models.PositiveIntegerField(default=0, editable=False)),
                ("losses", models.PositiveIntegerField(default=0, editable=False)),
                ("draws", models.PositiveIntegerField(default=0, editable=False)),
                (
                    "earlier_games",
                    models.PositiveIntegerField(
                        default=0, editable=False, verbose_name="games elsewhere"
                    ),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        default="ChessDada", help_text="Shown on every page.", max_length=40
                    ),
                ),
                ("guests", models.BooleanField(default=True, verbose_name="guests may play")),
                (
                    "self_registration",
                    models.BooleanField(
                        default=True, verbose_name="people may register themselves"
                    ),
                ),
                ("chat", models.BooleanField(default=True, verbose_name="players may chat")),
                (
                    "guest_chat",
                    models.BooleanField(default=True, verbose_name="guests may chat too"),
                ),
            ],
            options={
                "verbose_name": "site settings",
                "verbose_name_plural": "site settings",
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_club")
                ],
            },
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("session_key", models.CharField(blank=True, db_index=True, max_length=40)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("name", models.CharField(blank=True, max_length=40)),
                ("scope_names", models.CharField(blank=True, max_length=200)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["-rating", "id"], name="best_first"),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("username"),
                name="one_name_in_any_case",
                violation_error_message="That name is taken.",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(("rating__gte", 100)), name="rating_keeps_the_floor"
            ),
        ),
    ]
