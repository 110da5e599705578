package dev.workboard.workers.dispatch;

import dev.workboard.domain.Actor;
import dev.workboard.domain.workspace.WorkspaceAccess;

/** Who asks for workers to be started, and which paths on this host they may use. */
public record Requester(Actor actor, WorkspaceAccess access) {}
