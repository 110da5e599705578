package dev.workboard.domain.access;

import dev.workboard.domain.Text;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;

/** What an operator may do. Admin includes the others, and write includes read. */
public enum Scope {
    READ,
    WRITE,
    APPROVALS,
    ADMIN;

    public static final Set<Scope> ALL = Set.of(values());

    public String wireName() {
        return "operator." + Text.word(this);
    }

    /** The scopes among these wire names. Those that mean nothing here are passed over. */
    public static Set<Scope> named(Collection<String> names) {
        return ALL.stream().filter(scope -> names.contains(scope.wireName())).collect(Collectors.toUnmodifiableSet());
    }

    public boolean within(Collection<Scope> granted) {
        return granted.contains(this) || granted.contains(ADMIN) || (this == READ && granted.contains(WRITE));
    }
}
