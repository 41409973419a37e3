"""Every notice, the roles' own included, as the types that are stored."""

from typing import TYPE_CHECKING, TypeAlias, Union

from parlour.games.werewolves.rules.model.notices import (
    Answered,
    Asked,
    Became,
    Called,
    Chose,
    Corrected,
    Counted,
    Dawn,
    Died,
    Dropped,
    Ended,
    HandedOver,
    Met,
    Named,
    News,
    Night,
    Notice,
    Pointed,
    Powerless,
    Remarked,
    Revealed,
    Secret,
    Timed,
    Turned,
)
from parlour.games.werewolves.rules.order import CARDS

if TYPE_CHECKING:
    AnyNews: TypeAlias = News
    AnySecret: TypeAlias = Secret
    AnyNotice: TypeAlias = Notice
else:
    _COMMON = (Night, Dawn, Died, Revealed, Counted, Named, HandedOver, Ended, Chose, Met, Turned, Became, Powerless)
    _KINDS = (*_COMMON, Dropped, *(kind for role in CARDS for kind in role.notices))
    AnyNews = Union[*(kind for kind in _KINDS if issubclass(kind, News))]
    AnySecret = Union[*(kind for kind in _KINDS if issubclass(kind, Secret))]
    AnyNotice = AnyNews | AnySecret | Called | Asked | Pointed | Answered | Remarked | Timed | Corrected
