import "@lichess-org/chessground/assets/chessground.base.css";
import "@lichess-org/chessground/assets/chessground.brown.css";
import "@lichess-org/chessground/assets/chessground.cburnett.css";
import "./style/base.css";
import "./style/controls.css";
import "./style/board.css";
import "./style/pages.css";
import "./style/phone.css";
import "./style/print.css";

import { render } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Analyse } from "./analyse/Analyse";
import { isLockedOut } from "./api";
import { Compose } from "./compose/Compose";
import { loadInfo } from "./info";
import { Library } from "./library/Library";
import { Pupils } from "./pupils/Pupils";
import { Link, address, followOldAddress, lastAddress } from "./route";
import { Train } from "./train/Train";
import { Toast } from "./ui/toast";
import { Token } from "./ui/Token";

const HOME = { path: "/", name: "Analyse", Page: Analyse };
const PAGES = [
  HOME,
  { path: "/library", name: "Library", Page: Library },
  { path: "/train", name: "Train", Page: Train },
  { path: "/pupils", name: "Pupils", Page: Pupils },
  { path: "/compose", name: "Compose", Page: Compose },
];

function App() {
  const { pathname } = address.use();
  const page = PAGES.find(({ path }) => path === pathname) ?? HOME;
  const isLocked = isLockedOut.use() && page !== HOME;
  const [heading, shown] = [useRef<HTMLHeadingElement>(null), useRef(page)];
  useEffect(() => {
    document.title = `${page.name} · Keymove`;
    if (shown.current === page) return;
    shown.current = page;
    scrollTo(0, 0);
    if (!document.querySelector("main :focus")) heading.current?.focus();
  }, [page]);
  return (
    <>
      <header>
        <span class="brand">
          Keymove<b aria-hidden>!</b>
        </span>
        <nav aria-label="Pages">
          {PAGES.map(({ path, name }) => (
            <Link href={path === page.path ? path : lastAddress(path)} current={path === page.path}>
              {name}
            </Link>
          ))}
        </nav>
      </header>
      <main>
        <h1 ref={heading} class="unseen" tabIndex={-1}>
          {page.name}
        </h1>
        {isLocked ? <Token /> : <page.Page />}
        <Toast />
      </main>
      <footer>
        <a href="/openapi.json">API</a> <a href="/NOTICES.txt">Notices</a>
        <span>Pieces by Colin M. L. Burnett</span>
      </footer>
    </>
  );
}

followOldAddress();
void loadInfo();
render(<App />, document.body);
