"""The networks, and their losses."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from assistant.vision.recognise.alphabet import BADGES, OUTPUT_SIZES, SPELLING, SPELLING_STEPS
from assistant.vision.recognise.text import CHARACTERS
from tools.reader.tile_samples import UNKNOWN

Pair = int | tuple[int, int]


def _layer(inputs: int, outputs: int, kernel: Pair = 3, stride: Pair = 1, padding: Pair = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class TileNetwork(nn.Module):
    """One trunk under two heads: a classifier for the whole tile, and a speller along its columns."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(_layer(3, 32, 4, 2), _layer(32, 48, 3, 2), _layer(48, 48))
        self.whole = nn.Sequential(
            _layer(48, 96, 3, 2),
            _layer(96, 96),
            _layer(96, 48, 1, 1, 0),
            nn.Flatten(),
            nn.Linear(48 * 4 * 6, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(inplace=True),
            nn.Linear(160, sum(OUTPUT_SIZES[:3])),
        )
        self.columns = nn.Sequential(
            _layer(48, 48, (4, 3), (2, 1), (0, 1)),
            _layer(48, 96, 3, 1, (0, 1)),
            nn.Conv2d(96, len(SPELLING), 1),
            nn.Flatten(),
        )

    def forward(self, features: Tensor) -> Tensor:
        shared = self.trunk(features)
        return torch.cat([self.whole(shared), self.columns(shared)], dim=1)

    @staticmethod
    def loss(output: Tensor, labels: Tensor) -> Tensor:
        shape, accent, case, columns = output.split(list(OUTPUT_SIZES), dim=1)
        lengths = (labels[:, 3:] > 0).sum(dim=1)
        steps = columns.reshape(-1, len(SPELLING), SPELLING_STEPS).permute(2, 0, 1).log_softmax(dim=2)
        all_steps = torch.full_like(lengths, SPELLING_STEPS)
        spelling = functional.ctc_loss(steps, labels[:, 3:], all_steps, lengths, reduction="none")
        return (
            functional.cross_entropy(shape, labels[:, 0])
            + 0.7 * functional.cross_entropy(accent, labels[:, 1], ignore_index=UNKNOWN)
            + 0.3 * functional.cross_entropy(case, labels[:, 2], ignore_index=UNKNOWN)
            + 0.5 * (spelling * (lengths > 0)).mean()
        )


class BadgeNetwork(nn.Module):
    """Trained on single windows. Having no padding, it slides over a whole board in one pass."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _layer(3, 16, 5, 2, 0),
            _layer(16, 32, 3, 2, 0),
            _layer(32, 48, 4, 2, 0),
            _layer(48, 64, 3, 1, 0),
            _layer(64, 64, 1, 1, 0),
            nn.Conv2d(64, len(BADGES), 1),
        )

    def forward(self, features: Tensor) -> Tensor:
        output: Tensor = self.layers(features)
        return output

    @staticmethod
    def loss(output: Tensor, labels: Tensor) -> Tensor:
        return functional.cross_entropy(output.flatten(1), labels[:, 0])


class TextNetwork(nn.Module):
    """Spells a line of text along its columns."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _layer(1, 32, 4, 2),
            _layer(32, 48, 3, 2),
            _layer(48, 64),
            _layer(64, 128, (5, 3), 1, (0, 1)),
            _layer(128, 128, (1, 3), 1, (0, 1)),
            _layer(128, 128, (1, 3), 1, (0, 1)),
            nn.Conv2d(128, len(CHARACTERS), 1),
        )

    def forward(self, features: Tensor) -> Tensor:
        output: Tensor = self.layers(features)
        return output

    @staticmethod
    def loss(output: Tensor, labels: Tensor) -> Tensor:
        steps, lengths = output[:, :, 0].permute(2, 0, 1).log_softmax(dim=2), (labels > 0).sum(dim=1)
        return functional.ctc_loss(steps, labels, torch.full_like(lengths, len(steps)), lengths)
