/** The tables that several of the gallery's examples run on. */

export const SENSORS = `CREATE TABLE sensors (id INT NOT NULL, reading INT);

INSERT INTO sensors VALUES (1, 10), (2, 25), (3, NULL);
`;

export const OWNERS_AND_PETS = `CREATE TABLE owners (owner_id INT NOT NULL);
CREATE TABLE pets (
  owner_id INT NOT NULL,
  age INT NOT NULL
);

INSERT INTO owners VALUES (1), (2), (3);
INSERT INTO pets VALUES (1, 4), (1, 9), (2, 6);
`;

export const ACCOUNTS = `CREATE TABLE accounts (id INT NOT NULL, verified BOOLEAN);

INSERT INTO accounts VALUES
  (1, TRUE), (2, FALSE), (3, NULL);
`;

export const PETS = `CREATE TABLE pets (
  owner_id INT NOT NULL,
  age INT NOT NULL
);

INSERT INTO pets VALUES (1, 4), (1, 9), (2, 6);
`;

export const AUTHORS_AND_BOOKS = `CREATE TABLE authors (id INT PRIMARY KEY);
CREATE TABLE books (author_id INT, pages INT);

INSERT INTO authors VALUES (1), (2);
INSERT INTO books VALUES (1, 120), (1, 340);
`;

export const TEAMS_PLAYERS_AND_COACHES = `CREATE TABLE teams (team INT);
CREATE TABLE players (team INT, coach INT);
CREATE TABLE coaches (team INT, coach INT);

INSERT INTO teams VALUES (1), (2), (3);
INSERT INTO players VALUES (1, 7), (2, 8);
INSERT INTO coaches VALUES (1, 7), (2, 9), (3, 5);
`;

export const SEATS_AND_BOOKED = `CREATE TABLE seats (aisle INT, place INT);
CREATE TABLE booked (aisle INT, place INT);

INSERT INTO seats VALUES (1, 1), (2, 5), (3, 9);
INSERT INTO booked VALUES (1, 1), (2, NULL);
`;
