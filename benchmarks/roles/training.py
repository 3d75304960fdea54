"""Trains the tagger's changes to the embedding model."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import snapshot_download
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoModel

from assistant.language.requests.roles import LABELS, Role
from assistant.models.tagger import CASES, FOLLOWS, Tokens, tokenizer_in
from benchmarks.roles.labelled import Labelled

_SAME_WEIGHTS = "sentence-transformers/all-MiniLM-L6-v2"
_RANK, _PASSES, _BATCH, _RATE = 24, 7, 32, 2.5e-3
_TRAININGS, _WEIGHT_OF_NEIGHBOURS = 2, 0.6
_UNLABELLED = -100
_SWAPPED, _LOWER_CASE = 0.1, 0.1
"""How often a phrase is swapped for another of its role, and how often a request loses its capitals."""
_Example = tuple[Tokens, list[Role], int]


class _Changed(nn.Module):
    """A layer whose own weights stay as they are."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.layer = layer
        self.down = nn.Parameter(torch.randn(layer.in_features, _RANK) / layer.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(_RANK, layer.out_features))

    def forward(self, given: Tensor) -> Tensor:
        return self.layer(given) + given @ self.down @ self.up


class _Network(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.base = AutoModel.from_pretrained(folder, add_pooling_layer=False).requires_grad_(False)
        for name, layer in list(self.base.named_modules()):
            if isinstance(layer, nn.Linear):
                self.base.set_submodule(name, _Changed(layer))
        cases = self.base.get_parameter(CASES).requires_grad_()
        cases.data[1] = cases.data[0]
        self.text, self.word = (nn.Linear(self.base.config.hidden_size, len(labels)) for labels in (LABELS, Role))

    def loss(self, batch: Sequence[_Example]) -> Tensor:
        ids, cases = (_padded([getattr(tokens, part) for tokens, _, _ in batch]) for part in ("ids", "cases"))
        mask, roles = ids != 0, torch.full_like(ids, _UNLABELLED)
        for row, (tokens, own, _) in enumerate(batch):
            roles[row, tokens.starts] = torch.tensor([list(Role).index(role) for role in own])
        labels = torch.tensor([label for *_, label in batch])
        states = self.base(input_ids=ids, token_type_ids=cases, attention_mask=mask).last_hidden_state
        whole = (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        of_words = nn.functional.cross_entropy(self.word(states).flatten(0, 1), roles.flatten())
        return of_words + nn.functional.cross_entropy(self.text(whole), labels) / 4


def _padded(rows: Sequence[list[int]]) -> Tensor:
    return nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], batch_first=True)


def _runs(request: Labelled) -> list[tuple[Role, list[str]]]:
    pairs = zip(request.roles, request.words, strict=True)
    return [(role, [word for _, word in run]) for role, run in groupby(pairs, key=lambda pair: pair[0])]


def _varied(requests: Sequence[Labelled], tokenizer: Tokenizer) -> Iterator[_Example]:
    others = defaultdict(list)
    for role, words in (run for request in requests for run in _runs(request)):
        if role in (Role.THING, Role.PLACE, Role.TITLE, Role.TEXT):
            others[role].append(words)
    for request in requests:
        words, roles = [], []
        for role, own in _runs(request):
            phrase = random.choice(others[role]) if role in others and random.random() < _SWAPPED else own
            words += phrase
            roles += [role] * len(phrase)
        if random.random() < _LOWER_CASE:
            words = [word.lower() for word in words]
        yield Tokens.of(words, tokenizer), roles, LABELS.index(request.label)


def _batches(examples: Iterator[_Example]) -> list[list[_Example]]:
    """Those of one length go together, so that little is padded."""
    by_length = sorted(examples, key=lambda example: len(example[0].ids) + 2 * random.random())
    batches = [by_length[start : start + _BATCH] for start in range(0, len(by_length), _BATCH)]
    return random.sample(batches, len(batches))


def train(requests: Sequence[Labelled], file: Path) -> None:
    trained = {f"{seed}/{name}": one for seed in range(_TRAININGS) for name, one in _trained(requests, seed).items()}
    np.savez(file, **trained, **{FOLLOWS: follows(requests)})


def follows(requests: Sequence[Labelled]) -> np.ndarray:
    """How much likelier each role is after another than it is anywhere."""
    roles, counts = list(Role), np.ones((len(Role), len(Role)))
    for before, after in (pair for request in requests for pair in pairwise(request.roles)):
        counts[roles.index(before), roles.index(after)] += 1
    return (counts / counts.sum(1, keepdims=True) / (counts.sum(0) / counts.sum())) ** _WEIGHT_OF_NEIGHBOURS


def _trained(requests: Sequence[Labelled], seed: int) -> dict[str, np.ndarray]:
    random.seed(seed)
    torch.manual_seed(seed)
    folder = Path(snapshot_download(_SAME_WEIGHTS, allow_patterns=["*.json", "model.safetensors"]))
    network, tokenizer = _Network(folder).train(), tokenizer_in(folder)
    learned = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
    batches = [batch for _ in range(_PASSES) for batch in _batches(_varied(requests, tokenizer))]
    optimiser = torch.optim.AdamW(learned.values(), _RATE)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _RATE, len(batches), pct_start=0.08, anneal_strategy="linear"
    )
    for count, batch in enumerate(batches):
        loss = network.loss(batch)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(learned.values(), 1)
        optimiser.step()
        schedule.step()
        if count % 100 == 0:
            print(f"{count} of {len(batches)}: loss {loss.item():.2f}", flush=True)
    return {name.removeprefix("base."): weight.detach().half().numpy() for name, weight in learned.items()}
