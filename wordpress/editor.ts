// The block in WordPress's editor. It shows no game, since playing an edition would fix its puzzle for the day.

type Attributes = Partial<Record<'edition' | 'league' | 'difficulty' | 'theme' | 'image', string>> & {
  numbers?: boolean;
};

interface EditProps {
  attributes: Attributes;
  setAttributes(changes: Attributes): void;
}

/** What this file uses of the editor's globals. */
declare const wp: {
  blocks: { registerBlockType(name: string, block: { edit(props: EditProps): unknown }): void };
  blockEditor: { InspectorControls: unknown; useBlockProps(): object };
  components: Record<
    'PanelBody' | 'Placeholder' | 'SelectControl' | 'TextControl' | 'ToggleControl',
    unknown
  >;
  element: { createElement(type: unknown, props: object | null, ...children: unknown[]): unknown };
  i18n: { __(text: string, domain: 'slideboard'): string };
};

const { InspectorControls, useBlockProps } = wp.blockEditor;
const { PanelBody, Placeholder, SelectControl, TextControl, ToggleControl } = wp.components;
const { createElement } = wp.element;
const { __ } = wp.i18n;

function renderControls({ attributes, setAttributes }: EditProps): unknown {
  const field = (control: unknown, name: keyof Attributes, label: string, more: object = {}): unknown =>
    createElement(control, {
      label,
      [control === ToggleControl ? 'checked' : 'value']: attributes[name] ?? '',
      onChange: (value: string | boolean) => setAttributes({ [name]: value || undefined }),
      ...more,
    });
  const select = (name: keyof Attributes, label: string, choices: Record<string, string>): unknown =>
    field(SelectControl, name, label, {
      options: Object.entries(choices).map(([value, text]) => ({ value, label: text })),
    });
  return createElement(
    PanelBody,
    { title: __('Puzzle', 'slideboard') },
    field(TextControl, 'edition', __('Edition', 'slideboard'), {
      help: __('Leave this empty for the one in the site’s settings.', 'slideboard'),
    }),
    field(TextControl, 'league', __('League’s id', 'slideboard')),
    select('difficulty', __('First difficulty, without an edition', 'slideboard'), {
      '': __('The player’s last', 'slideboard'),
      easy: __('Easy', 'slideboard'),
      normal: __('Normal', 'slideboard'),
      hard: __('Hard', 'slideboard'),
    }),
    select('theme', __('Theme', 'slideboard'), {
      '': __('Automatic', 'slideboard'),
      light: __('Light', 'slideboard'),
      dark: __('Dark', 'slideboard'),
    }),
    field(TextControl, 'image', __('Address of a picture to cut into tiles', 'slideboard'), { type: 'url' }),
    attributes.image && field(ToggleControl, 'numbers', __('Show numbers on the picture', 'slideboard')),
  );
}

wp.blocks.registerBlockType('slideboard/daily', {
  edit: (props) =>
    createElement(
      'div',
      useBlockProps(),
      createElement(InspectorControls, null, renderControls(props)),
      createElement(Placeholder, {
        icon: 'grid-view',
        label: 'Slideboard',
        instructions: __('Readers see today’s puzzle here. Preview the post to play it.', 'slideboard'),
      }),
    ),
});

export {};
