"""Putting things into a pack."""

from ransen.domain.kernel.base.values import MAX_NUMBER, MAX_STACKS, Pack, Stack


def packed(pack: Pack, added: Stack) -> Pack | None:
    """The pack with the stack added, or None if it is full. Two part-used items never share a stack."""
    for place, stack in enumerate(pack):
        count = stack.count + added.count
        if stack.item == added.item and None in (stack.charges, added.charges) and count <= MAX_NUMBER:
            charges = stack.charges if added.charges is None else added.charges
            return (*pack[:place], Stack(stack.item, count, charges), *pack[place + 1 :])
    return (*pack, added) if len(pack) < MAX_STACKS else None
