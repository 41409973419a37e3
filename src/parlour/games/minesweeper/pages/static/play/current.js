/** Each tab has a game of its own, which a reload comes back to. Its id is the key to it, so it is in no address. */

const KEY = "minesweeper.current";

export const currentGame = () => sessionStorage.getItem(KEY);

/** @param {string} id */
export const setCurrentGame = (id) => sessionStorage.setItem(KEY, id);
