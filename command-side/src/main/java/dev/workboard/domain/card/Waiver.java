package dev.workboard.domain.card;

import java.util.List;

/**
 * The holds that a forced promotion lifted. It ends when the card gets a new parent or date.
 *
 * @param parents those that were not done
 * @param date whether the card's date was still ahead
 */
public record Waiver(List<CardId> parents, boolean date) {}
