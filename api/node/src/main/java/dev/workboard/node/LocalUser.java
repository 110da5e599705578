package dev.workboard.node;

import dev.workboard.domain.Actor;

/** Whoever runs the CLI on the data folder itself. Being able to open the folder is their credential. */
public final class LocalUser {
    private LocalUser() {}

    public static Actor actor() {
        return new Actor(Actor.Type.OPERATOR, "local:" + System.getProperty("user.name"), null);
    }
}
