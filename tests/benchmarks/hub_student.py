"""A student on a hub, who sends what JupyterLab and the explorers would send."""

import asyncio
import json
import time
import uuid
from urllib.parse import urlencode

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

from reglab.clean import WIDGET_VIEW

BATCH = 20  # as in frames.js


class Student:
    def __init__(self, name, hub_url, token):
        self.name, self.hub_url, self.token = name, hub_url, token
        self.widgets, self.explorers = {}, []
        self.waits, self.frames, self.drags = [], 0, 0

    def request(self, url, **options):
        headers = {"Authorization": f"token {self.token}"}
        return HTTPRequest(url, headers=headers, connect_timeout=0, request_timeout=0, **options)

    async def fetch(self, path, post=None):
        options = {} if post is None else {"method": "POST", "body": json.dumps(post)}
        reply = await AsyncHTTPClient().fetch(self.request(f"{self.hub_url}/{path}", **options))
        return reply.body

    async def arrive(self, link):
        account = f"hub/api/users/{self.name}"
        await self.fetch(account, post={})
        await self.fetch(f"{account}/server", post={})
        while not json.loads(await self.fetch(account))["servers"][""]["ready"]:
            await asyncio.sleep(2)
        progress = await self.fetch(f"user/{self.name}/git-pull/api?{urlencode(link)}")
        assert b'"phase": "finished"' in progress, progress
        await self.fetch(f"user/{self.name}/lab")

    async def run(self, lesson):
        api = f"user/{self.name}/api"
        cells = json.loads(await self.fetch(f"{api}/contents/{lesson}"))["content"]["cells"]
        session = {"path": lesson, "type": "notebook", "kernel": {"name": "python3"}}
        kernel = json.loads(await self.fetch(f"{api}/sessions", post=session))["kernel"]["id"]
        channels = f"ws{self.hub_url.removeprefix('http')}/{api}/kernels/{kernel}/channels"
        self.socket = await websocket_connect(self.request(channels))
        for code in (cell["source"] for cell in cells if cell["cell_type"] == "code"):
            sent = self.send("execute_request", code=code, silent=False)
            while True:
                message = await self.receive()
                is_idle = message["content"].get("execution_state") == "idle"
                if is_idle and message["parent_header"].get("msg_id") == sent:
                    break
        assert self.explorers

    async def drag(self):
        for explorer in self.explorers:
            state = self.widgets[explorer]
            main = state["stage"]["controls"][0]["at"][-1]
            key, stops = state["first"]["key"], state["stage"]["stops"][main]["labels"]
            keys = [[*key[:main], stop, *key[main + 1 :]] for stop in range(len(stops))]
            while keys:
                frames = await self.ask_for(explorer, keys[:BATCH])
                for frame in frames:
                    assert frame["key"] == keys.pop(0) and not frame.get("failed"), frame["text"]
                self.frames += len(frames)
                slider = state["sliders"][0].removeprefix("IPY_MODEL_")
                self.tell(slider, "update", state={"index": key[0]})
            self.drags += 1

    async def ask_for(self, explorer, keys):
        started = time.perf_counter()
        request = {"id": started, "keys": keys, "urgent": True, "replies": 1}
        self.tell(explorer, "custom", content=request)
        while (data := (await self.receive())["content"].get("data", {})).get("method") != "custom":
            pass
        self.waits.append(time.perf_counter() - started)
        return data["content"]["frames"]

    def tell(self, widget, method, **data):
        self.send("comm_msg", comm_id=widget, data={"method": method, **data})

    def send(self, kind, **content):
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": self.name}
        header |= {"username": self.name, "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        self.socket.write_message(json.dumps(message | {"channel": "shell"}))
        return header["msg_id"]

    async def receive(self):
        text = await self.socket.read_message()
        assert text is not None, f"{self.name} lost the kernel"
        message = json.loads(text)
        kind, content = message["header"]["msg_type"], message["content"]
        assert kind != "error" and content.get("name") != "stderr", content
        if kind == "comm_open":
            self.widgets[content["comm_id"]] = content["data"]["state"]
        elif {WIDGET_VIEW, "image/png"} <= content.get("data", {}).keys():
            self.explorers.append(content["data"][WIDGET_VIEW]["model_id"])
        return message
