package dev.workboard.query.session;

import dev.workboard.domain.session.Session;
import java.util.List;

/**
 * One reader's filter on a Sessions board.
 *
 * @param involving profiles that must all be among a session's people
 */
public record PeopleView(List<String> involving, boolean includePeople) {
    public static final PeopleView EVERYONE = new PeopleView(List.of(), false);

    boolean shows(Session session) {
        return involving.isEmpty()
                || session.people().stream().map(Session.Person::id).toList().containsAll(involving);
    }
}
