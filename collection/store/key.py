"""The secret that lets the family's devices in."""

import secrets

from sqlmodel import Field, SQLModel, select

from collection.store.database import Store
from collection.store.transaction import Transaction

SECRET_BYTES = 16


class KeyRow(SQLModel, table=True):
    """There is one at most."""

    __tablename__ = "family_key"
    id: int = Field(default=1, primary_key=True)
    secret: str


def read_key(transaction: Transaction) -> str | None:
    return transaction.session.exec(select(KeyRow.secret)).first()


def save_key(transaction: Transaction, secret: str) -> None:
    transaction.session.merge(KeyRow(secret=secret))


def family_key(store: Store) -> str:
    """The secret of the family's devices. It is made once, so that they stay in after a restart."""
    with store.writing() as transaction:
        key = read_key(transaction) or secrets.token_urlsafe(SECRET_BYTES)
        save_key(transaction, key)
    return key


def renew_family_key(store: Store) -> str:
    key = secrets.token_urlsafe(SECRET_BYTES)
    with store.writing() as transaction:
        save_key(transaction, key)
    return key
