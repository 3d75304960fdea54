from tests.server.http.served import refusal


def test_a_memory_is_added_found_edited_and_forgotten(server):
    (added,) = server.remember("I prefer aisle seats")
    address = f"/memories/{added['id']}"
    assert added in server.http.get("/memories").json()
    assert server.http.get("/memories/search", params={"query": "where do I sit?", "limit": 1}).json() == [added]

    edited = server.http.put(address, json={"text": "I prefer window seats"}).json()
    assert (edited["id"], edited["text"]) == (added["id"], "I prefer window seats")

    assert server.http.delete(address).status_code == 204
    assert "seats" not in server.http.get("/memories").text
    refusal(server.http.delete(address), 404)
    refusal(server.http.put(address, json={"text": "I stand"}), 404)


def test_the_memory_answers_while_a_task_waits(server, at_review):
    (added,) = server.remember("Ich mag Tee ☕ <b>sehr</b>")
    assert added["text"] == "Ich mag Tee ☕ <b>sehr</b>"
