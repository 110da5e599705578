package dev.workboard.query.inbox;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.projection.StateTable;
import dev.workboard.query.Lookup;
import dev.workboard.query.gate.ListHeldRepositories;
import dev.workboard.query.gate.ReadPolicy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the Inbox one item for each repository that holds cards, however many those are. */
record RepositoryItems(Lookup views, @Nullable BoardId board, Set<String> known) {
    private static final int CARDS_NAMED = 100;

    /** The Inbox of one board shows only what holds that board. */
    Stream<InboxItem> list() {
        Map<String, InboxItem> items = new TreeMap<>();
        String own = board == null ? null : new ReadPolicy(board).run(views).repository();
        new ListHeldRepositories()
                .run(views).stream()
                        .filter(held -> board == null || held.name().equals(own))
                        .forEach(held -> items.put(
                                held.name(),
                                item(
                                        held.name(),
                                        "No card can start on " + held.name(),
                                        held.obstacle(),
                                        held.heldSince(),
                                        List.of())));
        String boardId = board == null ? null : board.value();
        String held = " FROM changes WHERE held = 2 AND board = coalesce(?, board)";
        for (String name : views.sql().list("SELECT DISTINCT repository" + held, row -> row.getString(1), boardId)) {
            long count = views.sql().number("SELECT count(*)" + held + " AND repository = ?", boardId, name);
            List<CardId> cards = views.sql()
                    .list(
                            "SELECT card" + held + " AND repository = ? ORDER BY since LIMIT ?",
                            row -> new CardId(row.getString(1)),
                            boardId,
                            name,
                            CARDS_NAMED);
            CardChange first = requireNonNull(views.card(cards.get(0)).change());
            String title = (count == 1 ? "1 change waits" : count + " changes wait") + " for the repository " + name;
            items.put(
                    name,
                    item(
                            name,
                            title,
                            items.containsKey(name) ? items.get(name).detail() : first.obstacle(),
                            first.since(),
                            cards));
        }
        return Stream.concat(items.values().stream().filter(item -> known.contains(item.repository())), missing());
    }

    private Stream<InboxItem> missing() {
        return StateTable.BOARDS.all(views.sql()).stream()
                .filter(any -> any.archivedAt() == null && (board == null || board.equals(any.id())))
                .flatMap(any -> Optional.ofNullable(any.policy())
                        .map(Policy::repository)
                        .filter(name -> !known.contains(name))
                        .map(name -> InboxItem.ofRepository(
                                Action.EDIT_POLICY,
                                name,
                                "The board " + any.id() + " names a repository that does not exist",
                                "The settings have no repository " + name
                                        + ". Choose another in the board's policy, or add it to workboard.yaml and run workboard reload.",
                                null,
                                any.id(),
                                List.of()))
                        .stream());
    }

    private static InboxItem item(String name, String title, @Nullable String detail, long since, List<CardId> cards) {
        return InboxItem.ofRepository(Action.EDIT_SETTINGS, name, title, detail, since, null, cards);
    }
}
