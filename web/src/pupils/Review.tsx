import { Diagram } from "../board/Diagram";
import { Link, urlOf } from "../route";
import type { Schemas } from "../types";
import { Card } from "../ui/parts";

export function Review({ review }: { review: Schemas["Reviewed"] }) {
  const { date, findings, columns, tables, lessons, footnote } = review;
  return (
    <>
      <Card title="Review" aside={date}>
        {findings.map(([label, text]) => (
          <p>
            <b>{label}.</b> {text}
          </p>
        ))}
        <table>
          <thead>
            <tr>{columns.map((title) => (title ? <th>{title}</th> : <td />))}</tr>
          </thead>
          {tables.map((rows) => (
            <tbody>
              {rows.map(([name, ...cells]) => (
                <tr>
                  <th scope="row">{name}</th>
                  {cells.map((cell) => (
                    <td>{cell}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          ))}
        </table>
        <p class="note">{footnote}</p>
      </Card>
      {lessons.map(({ heading, text, examples }) => (
        <Card title={heading}>
          <p>{text}</p>
          <div class="gallery">
            {examples.map(({ posed, question, credit, solution }) => (
              <figure>
                <Diagram fen={posed.fen} side={posed.side} />
                <figcaption>
                  <b>{question}</b>
                  <p class="note">{credit}</p>
                  <details>
                    <summary>The answer</summary>
                    {solution.map((paragraph) => (
                      <p>{paragraph}</p>
                    ))}
                    <Link class="button" href={urlOf("/", { text: posed.fen })}>
                      Analyse it
                    </Link>
                  </details>
                </figcaption>
              </figure>
            ))}
          </div>
        </Card>
      ))}
    </>
  );
}
