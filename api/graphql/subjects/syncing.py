"""How closely the graph follows a live wiki."""

from api.graphql.context import Info
from api.graphql.declaring import field_of, stored_as
from api.graphql.nodes import Wiki
from graphmodel.schema.live import SYNC
from queries.browsing.syncing import SyncState, sync_state
from queries.records import Timestamp


@stored_as(SYNC)
class Sync:
    whole_wiki: bool
    titles: list[str]
    categories: list[str]
    synced_at: Timestamp | None
    rechecked_at: Timestamp | None


@field_of(Wiki, Sync | None)
async def sync(info: Info) -> SyncState | None:
    """How closely it follows the live wiki; null if `sync` has never run."""
    return await info.context.once(sync_state)
