import numpy as np
import pytest

from assistant.errors import ModelError
from assistant.models.embeddings import Embedder
from assistant.models.reranker import Reranker
from assistant.settings import Settings


def test_vectors_are_normalised_and_do_not_depend_on_their_batch(embedder):
    vectors = embedder.embed(["tea", "a very long text " * 500])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1, 1], abs=1e-5)
    assert vectors[0] == pytest.approx(embedder.embed(["tea"])[0], abs=1e-5)


@pytest.mark.parametrize("name", ["nobody/not-fetched", "not a / model / name"])
def test_a_missing_model_says_how_to_get_it(name):
    assert not Embedder(name).available
    with pytest.raises(ModelError, match="assistant setup"):
        Embedder(name).embed(["tea"])


@pytest.mark.slow
def test_the_reranker_prefers_the_passage_that_answers():
    reranker = Reranker()
    reranker.fetch()
    assert reranker.available
    wrong, right = reranker.score("which seat do I like?", ["I am allergic to peanuts", "I prefer aisle seats"])
    assert right > wrong


@pytest.mark.slow
def test_one_setting_gives_the_same_vectors_through_sentence_transformers(embedder, profile, monkeypatch):
    assert Settings.load(profile).embedding_model == embedder.model_name
    monkeypatch.setenv("ASSISTANT_EMBEDDING_MODEL", "sentence-transformers/all-MiniLM-L6-v2")
    on_torch = Embedder(Settings.load(profile).embedding_model)
    on_torch.fetch()
    texts = ["I prefer aisle seats", "Zoë Müller, 東京", "a very long text " * 500]
    assert on_torch.embed(texts) == pytest.approx(embedder.embed(texts), abs=1e-4)
