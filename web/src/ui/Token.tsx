import { useState } from "preact/hooks";
import { isLockedOut, noteChange } from "../api";
import { info } from "../info";
import { recall, store } from "../stored";
import { submitting } from "./form";
import { Alert, Card } from "./parts";

/** What stands in place of a page that the library has turned away. */
export function Token() {
  const [token, setToken] = useState("");
  const unlock = () => {
    store("token", token.trim());
    isLockedOut.set(false);
    noteChange();
  };
  return (
    <Card title="The library is locked" class="narrow">
      {info.use()?.has_token === false ? (
        <p>
          It holds people’s names and work, and this server has no token to guard them with. Whoever
          runs Keymove can give it one. Analyse works without.
        </p>
      ) : (
        <form class="row" onSubmit={submitting(unlock)}>
          <p>It holds people’s names and work. Whoever runs this server has its token.</p>
          <input
            type="password"
            aria-label="Token"
            pattern="[ -~]+"
            required
            value={token}
            onInput={(event) => setToken(event.currentTarget.value)}
          />
          <button class="primary">Unlock</button>
          <Alert>{recall("token", "") && "That token is not this server’s."}</Alert>
        </form>
      )}
    </Card>
  );
}
