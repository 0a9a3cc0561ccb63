import pytest

from tests.examples.web_table.helpers import Server


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    yield server
    server.stop()
    server.client.close()
