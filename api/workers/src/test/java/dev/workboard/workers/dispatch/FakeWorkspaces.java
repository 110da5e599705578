package dev.workboard.workers.dispatch;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Makes no folder. It notes what it was asked to do, and blocks or fails where a test says so. */
final class FakeWorkspaces implements Workspaces {
    interface Action {
        void run() throws IOException;
    }

    final Map<CardId, Action> onPrepare = new ConcurrentHashMap<>();
    final Map<CardId, Runnable> onTidy = new ConcurrentHashMap<>();
    final Map<String, String> troubles = new ConcurrentHashMap<>();
    final List<CardId> leftovers = new CopyOnWriteArrayList<>();
    final List<CardId> prepared = new CopyOnWriteArrayList<>();
    final List<CardId> tidied = new CopyOnWriteArrayList<>();

    /** The cards for which two calls were under way at the same time. */
    final List<CardId> overlaps = new CopyOnWriteArrayList<>();

    private final Set<CardId> inUse = ConcurrentHashMap.newKeySet();

    @Override
    public Prepared prepare(Card card, boolean fullHost) throws IOException {
        enter(card.id());
        try {
            onPrepare.getOrDefault(card.id(), () -> {}).run();
            prepared.add(card.id());
            return new Prepared(Path.of("unused"), null);
        } finally {
            inUse.remove(card.id());
        }
    }

    @Override
    public Prepared prepareIn(String repository, Card card, boolean runsHere) throws IOException {
        return prepare(card, false);
    }

    @Override
    public void lease(CardId card) {}

    @Override
    public void release(CardId card) {}

    @Override
    public Optional<String> whyNotIn(String repository) {
        return Optional.ofNullable(troubles.get(repository));
    }

    @Override
    public Optional<String> tidy(CardId card) {
        enter(card);
        try {
            onTidy.getOrDefault(card, () -> {}).run();
            tidied.add(card);
            return Optional.empty();
        } finally {
            inUse.remove(card);
        }
    }

    private void enter(CardId card) {
        if (!inUse.add(card)) {
            overlaps.add(card);
        }
    }

    @Override
    public List<CardId> cardsWithFolders() {
        return leftovers;
    }
}
