import "@lichess-org/chessground/assets/chessground.base.css";
import "@lichess-org/chessground/assets/chessground.brown.css";
import "@lichess-org/chessground/assets/chessground.cburnett.css";
import "./style.css";

import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Analyse } from "./analyse/Analyse";
import { Collection } from "./collection/Collection";
import { Compose } from "./Compose";
import { Link } from "./route";
import { Solve } from "./Solve";

const HOME = { path: "/", name: "Analyse", Page: Analyse };
const PAGES = [
  HOME,
  { path: "/collection", name: "Collection", Page: Collection },
  { path: "/solve", name: "Solve", Page: Solve },
  { path: "/compose", name: "Compose", Page: Compose },
];

function App() {
  const [visit, setVisit] = useState(0);
  useEffect(() => addEventListener("popstate", () => setVisit((count) => count + 1)), []);
  const page = PAGES.find(({ path }) => path === location.pathname) ?? HOME;
  document.title = `${page.name} · Keymove`;
  return (
    <>
      <header>
        <h1>
          Keymove<b aria-hidden>!</b>
        </h1>
        <nav aria-label="Pages">
          {PAGES.map(({ path, name }) => (
            <Link href={path} current={path === page.path}>
              {name}
            </Link>
          ))}
        </nav>
      </header>
      <page.Page key={visit} />
      <footer>
        <a href="/openapi.json">API</a> · <a href="/NOTICES.txt">Notices</a> · Pieces by Colin M. L.
        Burnett
      </footer>
    </>
  );
}

render(<App />, document.body);
