import { Menu, type MenuItemConstructorOptions, type WebContents } from 'electron';
import { z } from 'zod';
import { MENU_ROLES, type MenuLine } from '../../rpc/bridge';

const line: z.ZodType<MenuLine> = z.lazy(() =>
  z.object({
    label: z.string().optional(),
    command: z.string().optional(),
    role: z.enum(MENU_ROLES).optional(),
    keys: z
      .string()
      .regex(/^[ -~]+$/)
      .optional(),
    enabled: z.boolean().optional(),
    lines: z.array(line).optional(),
  }),
);

/** The window words the menus, since it knows the language and what can be done. It takes the keys too. */
export function setMenu(contents: WebContents, asked: unknown): void {
  const itemOf = ({
    label,
    command,
    role,
    keys,
    enabled,
    lines,
  }: MenuLine): MenuItemConstructorOptions => {
    if (label === undefined) return { type: 'separator' };
    const item = { label: label.replaceAll('&', '&&'), enabled };
    if (role ?? lines) return { ...item, role, submenu: lines?.map(itemOf) };
    const click = (): void => contents.send('command', command);
    return { ...item, accelerator: keys, registerAccelerator: false, click };
  };
  const { data: menus } = z.array(line).safeParse(asked);
  if (menus) Menu.setApplicationMenu(Menu.buildFromTemplate(menus.map(itemOf)));
}
