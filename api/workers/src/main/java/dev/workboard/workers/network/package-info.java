/** The proxy through which isolated processes leave their own network. It decides which hosts they reach, and adds the API keys that they never see. */
@NullMarked
package dev.workboard.workers.network;

import org.jspecify.annotations.NullMarked;
