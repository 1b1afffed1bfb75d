"""Making, renaming, merging and deleting albums. Each is one change, which can be undone."""

from collection.cards.change import DEFAULT_OWNER_NAME, Kind, Outcome, Owner, Whose, is_default_name
from collection.cards.holdings import Holdings
from collection.cards.names import clean_name
from collection.store.database import Store
from collection.store.reader import Reader
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _
from collection.wording.phrases import album_label, quoted


def create_album(store: Store, name: str) -> Owner:
    with store.changing(Kind.CREATE) as editor:
        if is_default_name(name):
            raise Refusal(_("This name is kept for the first album. Choose another name."))
        return editor.new_owner(_free_name(editor, name, None))


def rename_album(store: Store, whose: Whose, name: str) -> tuple[str, str]:
    """Rename an album, and return the old name and the new, as they are stored."""
    with store.changing(Kind.RENAME) as editor:
        owner = editor.owner(whose)
        name = _free_name(editor, name, owner)
        editor.rename(owner, name)
        return owner.name, name


def merge_albums(store: Store, source: Whose, target: Whose) -> tuple[Owner, Outcome]:
    """Move every card of one album into another, and delete the first, which is returned."""
    with store.changing(Kind.MERGE) as editor:
        owner, into = editor.owner(source), editor.owner(target)
        if owner == into:
            raise Refusal(_("An album cannot be merged into itself. Choose another."))
        return owner, editor.merge(owner, into)


def delete_album(store: Store, whose: Whose, stamp: str | None = None) -> Outcome:
    """Delete it with its cards. An empty album takes the place of the only one."""
    with store.changing(Kind.DELETE) as editor:
        owner = editor.owner(whose)
        editor.check_unchanged(owner, stamp)
        editor.rename(owner, None)
        if not owner.named:
            editor.new_owner(DEFAULT_OWNER_NAME)
        return editor.set_holdings(owner, Holdings())


def _free_name(reader: Reader, text: str, owner: Owner | None) -> str:
    """The name as it is stored, unless another album has it."""
    name = clean_name(text)
    if (namesake := reader.find_owner(name)) and namesake != owner:
        message = _("There is already a collection named {name}. Choose another name.")
        raise Refusal(message.format(name=quoted(album_label(namesake.name))))
    return name
