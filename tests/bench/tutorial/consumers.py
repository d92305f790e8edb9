import time

import chess
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.db import transaction

from ratings import elo
from tests.bench.tutorial.models import Game, Player


class GameConsumer(AsyncJsonWebsocketConsumer):
    async def connect(self):
        self.player = await Player.objects.acreate()
        await self.accept()
        await self.send_json({"type": "hello"})

    async def receive_json(self, message):
        fields, id = {}, message.get("game")
        match message["type"]:
            case "table.open":
                fields["table"] = str((await Game.objects.acreate(white=self.player)).id)
            case "table.sit":
                seat = Game.objects.filter(id=message["table"], black=None)
                await seat.aupdate(black=self.player, moved_at=time.time())
            case "game.join":
                await self.channel_layer.group_add(f"game{id}", self.channel_name)
            case "game.move":
                await self.tell(id, "game.moved", await self.move(id, message["uci"]))
            case "game.resign":
                await self.tell(id, "game.ended", await self.resign(id))
        await self.send_json({"type": "ack", "id": message["id"], **fields})

    async def tell(self, id, type, fields):
        message = {"type": type, "game": id, **fields}
        await self.channel_layer.group_send(f"game{id}", {"type": "game.told", "message": message})

    async def game_told(self, event):
        await self.send_json(message := event["message"])
        if message["type"] == "game.ended":
            await self.channel_layer.group_discard(f"game{message['game']}", self.channel_name)

    @database_sync_to_async
    def move(self, id, uci):
        game, now = Game.objects.get(id=id), time.time()
        board = chess.Board(game.fen)
        assert self.player.id == (game.white_id if board.turn else game.black_id)
        clock = "white_left" if board.turn else "black_left"
        setattr(game, clock, getattr(game, clock) - (now - game.moved_at))
        san = board.san_and_push(board.parse_uci(uci))
        game.fen, game.moves, game.moved_at = board.fen(), f"{game.moves} {uci}", now
        game.save()
        clocks = {"white": game.white_left, "black": game.black_left}
        return {"ply": board.ply(), "uci": uci, "san": san, "clock": clocks}

    @database_sync_to_async
    @transaction.atomic
    def resign(self, id):
        game = Game.objects.select_related("white", "black").get(id=id)
        score = self.player.id == game.black_id
        change = elo.change(game.white.rating, game.black.rating, elo.K_ESTABLISHED, score)
        game.result = "1-0" if score else "0-1"
        game.white.rating += change
        game.black.rating -= change
        for row in (game, game.white, game.black):
            row.save()
        return {"result": game.result}
