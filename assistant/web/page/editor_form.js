// The form of the dialog that corrects a tile, which both pages have.

export const FORM = `
  <form>
    <h2 id="editor-title"></h2>
    <div id="options" class="row"></div>
    <div class="row fields">
      <label>Letters <input id="tile-text" required autocomplete="off" spellcheck="false" maxlength="11"></label>
      <label>Bonus
        <select id="tile-bonus">
          <option value="">None</option><option>DL</option><option>TL</option><option>DW</option><option>TW</option>
          <option>DL:DW</option><option>DL:TW</option><option>TL:DW</option><option>TL:TW</option>
        </select>
      </label>
      <label>Value <input id="tile-value" type="number" min="0" max="9999"></label>
      <label>Gem <input id="tile-gem" type="checkbox"></label>
    </div>
    <p class="soft">A tile may be Qu, A/B, DE-, -ING, * for any letter, or . for a hole.</p>
    <p class="notice bad" role="alert" hidden></p>
    <div class="row"><button class="primary">Save</button><button type="button" data-close>Cancel</button></div>
    <div id="lines">
      <button type="button" data-line="add row 0">Add a row above</button>
      <button type="button" data-line="add column 0">Add a column left</button>
      <button type="button" data-line="add row 1">Add a row below</button>
      <button type="button" data-line="add column 1">Add a column right</button>
      <button type="button" data-line="remove row 0">Remove this row</button>
      <button type="button" data-line="remove column 0">Remove this column</button>
    </div>
  </form>
`;
