package dev.workboard.domain.repository;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Retained;
import dev.workboard.domain.StreamType;

/** The commit at which Workboard first saw a repository's branch. An audit covers what came after it. It is its stream's only event, and its state. */
public record BranchFirstSeen(@Retained String commit) implements DomainEvent {
    public static final StreamType<BranchFirstSeen, BranchFirstSeen> STREAM = new StreamType<>(
            "branch", BranchFirstSeen.class, BranchFirstSeen.class, (id, before, write, at) -> write.get(0));
}
