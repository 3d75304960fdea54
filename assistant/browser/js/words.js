// The vocabularies by which controls are named.
const WORDS = {
  // Class names that say how a control looks, and not what it does.
  looks: `btn button icon icons ico svg img ui js is has el mat md v fa fas far fab bi mdi glyphicon material item link control wrapper container inner
    primary secondary tertiary success danger warning light dark default basic outline outlined ghost plain minimal text muted inverted
    xs sm lg xl mini tiny small medium large big compact round rounded circle square split block inline flex grid full fw fill solid regular
    active disabled enabled focus focused hover selected hidden visible collapsed pointer cursor relative absolute items center justify border bg shadow
    mui ant chakra mantine root base font size color colour inherit edge gutters padding theme notranslate ripple`,
  // Words in a field's own identifier that say nothing of what it asks for.
  plumbing: "form forms formset id input field fields ctl ctrl txt box edit",
  // What people call a picture whose file or class has another name.
  pictures: {
    more: "kebab, kebab horizontal, kebab vertical, ellipsis, ellipses, ellipsis h, ellipsis v, three dots, three dots vertical, dots, more vert, more horiz, meatballs, " +
      "ellipsis vertical, ellipsis horizontal, dots vertical, dots horizontal, more vertical, more horizontal",
    menu: "bars, three bars, hamburger, burger",
    close: "x, times, xmark, cross",
    edit: "pencil, pen, pencil alt, pen to square, pencil square, square pen, square edit",
    add: "plus, plus sign, plus square, plus box",
    save: "floppy, floppy disk, content save",
    settings: "gear, cog, cogs",
    search: "magnifier, magnifying glass, magnify",
  },
  // Classes that outweigh a shape: a cross may close a panel, or take a record away.
  deleting: /\b(delete|remove|destroy|trash|discard)\b/,
  // The button with which a picker hands its choice to its field.
  confirming: /^(apply|ok|done|set|confirm|übernehmen|appliquer|aplicar|toepassen)$/i,
  // Lines that tell how to give a file, and not which one.
  uploading: /\b(drop|drag|browse|no files?|(choose|select|add|attach|upload) (an? |your )?files?|max(imum)?|[km]b|pdf|docx?|jpe?g|png)\b|^(upload|attach|or)$/i,
};
