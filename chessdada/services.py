"""The one list of a process's services, with what each of them is given."""

from chessdada.emails.sender import EmailSender
from chessdada.fair_play.reviewer import Reviewer
from chessdada.lichess.challenges import BotAcceptances
from chessdada.lichess.rate_limits import PlayerRateLimits
from chessdada.live.feed.change_feed import ChangeFeed
from chessdada.live.feed.notices import Notices
from chessdada.live.feed.query_cache import QueryCache
from chessdada.live.http.request_limits import RequestLimits
from chessdada.live.http.request_threads import RequestThreads
from chessdada.live.process.serving import Process, Service
from chessdada.live.process.status import StatusBroadcaster
from chessdada.live.sockets.connection_limits import ConnectionLimits
from chessdada.notifications.push.sender import PushSender
from chessdada.notifications.telling import NOTIFICATIONS
from chessdada.notifications.transports import EmailTransport, SocketTransport
from chessdada.ops.backups.scheduler import BackupScheduler
from chessdada.ops.housekeeping import Housekeeper
from chessdada.players.names.renames import RenameAnnouncer
from chessdada.players.sign_in.limits import AddressLimits
from chessdada.players.sign_in.revocations import RevocationWatcher
from chessdada.players.site_settings.in_force import StoredSettings
from chessdada.players.topics import ACCESS, NAMES
from games.live.connections import GameConnections
from games.live.reading import GameReader
from games.live.referee import Referee
from games.live.small_boards import SmallBoards
from games.live.states import RecentStates
from games.live.sweep import DeadlineSweep
from games.live.synchronizer import GameSynchronizer
from lobby.access import AccessWatcher
from lobby.alerts.alerter import Alerter
from lobby.announcer import PlayerAnnouncer
from lobby.chat.broadcaster import ChatBroadcaster
from lobby.chat.switches import ChatSwitchWatcher
from lobby.daily.watcher import TurnWatcher
from lobby.listings.broadcaster import ListBroadcaster
from lobby.listings.results import ResultsAnnouncer
from lobby.matchmaking.matchmaker import Matchmaker
from lobby.presence import online
from lobby.presence.spectators import SpectatorCounter
from lobby.presence.tracker import PresenceTracker
from lobby.tables.actions import TableActions
from lobby.tables.rematches import RematchAnnouncer
from lobby.tables.tracker import SeatTracker
from lobby.tables.watching import TableWatcher
from lobby.topics import DAILY
from lobby.tournaments.broadcaster import TournamentBroadcaster
from lobby.tournaments.director import Director
from lobby.tournaments.topics import LISTED, TOURNAMENT
from ratings.announcer import RatingAnnouncer
from ratings.pool.summing import PoolSummer


def build_services(process: Process) -> list[Service]:
    """Build the services. They start, and add to a connection's `hello`, in this order."""
    states = RecentStates()
    return [
        notices := Notices(process),
        feed := ChangeFeed(process, notices),
        StoredSettings(process, feed),
        StatusBroadcaster(process, notices),
        cache := QueryCache(
            process, feed, (DAILY, TOURNAMENT, LISTED, NAMES, NOTIFICATIONS), clears_all=ACCESS
        ),
        # Limits.
        ConnectionLimits(process),
        RequestLimits(process),
        RequestThreads(process, lambda: process[Referee].has_games),
        AddressLimits(process),
        PlayerRateLimits(process),
        # Players.
        RevocationWatcher(process, feed),
        RenameAnnouncer(process, feed),
        # Games.
        referee := Referee(process, notices, states),
        games := GameConnections(process, referee),
        GameReader(process, referee, states),
        SmallBoards(process, referee, states),
        GameSynchronizer(process, referee),
        DeadlineSweep(process, referee),
        RatingAnnouncer(process, referee),
        # The lobby.
        PresenceTracker(process),
        seats := SeatTracker(process, feed, games),
        AccessWatcher(process, feed, seats),
        tables := TableActions(process, feed, referee),
        TableWatcher(process, feed),
        RematchAnnouncer(process, feed, games),
        Matchmaker(process, tables),
        Alerter(process),
        PlayerAnnouncer(process, feed),
        SpectatorCounter(process, feed, games),
        chat := ChatBroadcaster(process, feed, games, seats),
        ChatSwitchWatcher(process, feed),
        ListBroadcaster(process, feed, chat, cache),
        ResultsAnnouncer(process, feed),
        # Daily games.
        TurnWatcher(process, referee),
        # Tournaments.
        Director(process, feed, referee),
        TournamentBroadcaster(process, feed),
        # Notifications.
        SocketTransport(process, feed, cache),
        PushSender(process, feed, online.attentive),
        EmailTransport(process, online.players),
        EmailSender(process),
        # The rest.
        BotAcceptances(process, tables),
        Reviewer(process, feed),
        Housekeeper(process),
        PoolSummer(process),
        BackupScheduler(process),
    ]
