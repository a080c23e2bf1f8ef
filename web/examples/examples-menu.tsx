import { Menu, MenuGroup, MenuItem } from "../design/menu";
import { openExample } from "../drafts/navigation";
import { exampleGroups, examples } from "./examples";

export function ExamplesMenu() {
  return (
    <Menu label="Examples">
      <div class="menu-columns">
        {exampleGroups.map((group) => (
          <MenuGroup key={group} label={group}>
            {examples
              .filter((example) => example.group === group)
              .map(({ id, title, detail }) => (
                <MenuItem key={id} label={title} detail={detail} onSelect={() => openExample(id)} />
              ))}
          </MenuGroup>
        ))}
      </div>
    </Menu>
  );
}
