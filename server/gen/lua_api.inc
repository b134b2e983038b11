R"lua(
---@class throng.Vector
---@field x number
---@field y number
---@field z number
---@field length fun(self: throng.Vector): number
---@operator add(throng.Vector): throng.Vector
---@operator sub(throng.Vector): throng.Vector
---@operator mul(number): throng.Vector
---@operator div(number): throng.Vector
---@operator unm: throng.Vector

---@class throng.Element
---@field [string] any
---@field id fun(self: throng.Element): string
---@field class fun(self: throng.Element): string
---@field is_a fun(self: throng.Element, class: string): boolean
---@field has fun(self: throng.Element, member: string): boolean
---@field ref fun(self: throng.Element, property: string): throng.Element?

---@class throng.Object
---@field id fun(self: throng.Object): string
---@field class fun(self: throng.Object): string
---@field is_a fun(self: throng.Object, class: string): boolean
---@field has fun(self: throng.Object, member: string): boolean
---@field ref fun(self: throng.Object, property: string): throng.Element?
---@field set fun(self: throng.Object, property: string, value: any, reason?: string)
---@field add fun(self: throng.Object, property: string, amount: integer, reason?: string)
---@field alive fun(self: throng.Object): boolean
---@field is_player fun(self: throng.Object): boolean
---@field destroy fun(self: throng.Object)
---@field prototype fun(self: throng.Object): throng.Element?
---@field parent fun(self: throng.Object): throng.Object?
---@field children fun(self: throng.Object): throng.Object[]
---@field add_child fun(self: throng.Object, prototype: string|throng.Element): throng.Object
---@field set_parent fun(self: throng.Object, parent?: throng.Object)
---@field scene fun(self: throng.Object): throng.Scene?
---@field name fun(self: throng.Object): string
---@field set_name fun(self: throng.Object, name: string)
---@field tag fun(self: throng.Object, tag: string)
---@field untag fun(self: throng.Object, tag: string)
---@field has_tag fun(self: throng.Object, tag: string): boolean
---@field active fun(self: throng.Object): boolean
---@field set_active fun(self: throng.Object, active: boolean)
---@field hide_from fun(self: throng.Object, viewer: throng.Object)
---@field show_to fun(self: throng.Object, viewer: throng.Object)
---@field world_position fun(self: throng.Object): throng.Vector
---@field component fun(self: throng.Object, name: string): throng.Component?
---@field add_component fun(self: throng.Object, name: string): throng.Component?
---@field send fun(self: throng.Object, type: string, message?: table)
---@field send_to_view fun(self: throng.Object, type: string, message?: table)

---@class throng.Record
---@field add_at fun(self: throng.Record, row: integer, cells?: table, reason?: string): throng.Row
---@field swap fun(self: throng.Record, first: integer, second: integer, reason?: string)
---@field clear fun(self: throng.Record, reason?: string)
---@field capacity fun(self: throng.Record): integer
---@field full fun(self: throng.Record): boolean

---@class throng.Row
---@field set fun(self: throng.Row, column: string, value: any, reason?: string)
---@field ref fun(self: throng.Row, column: string): throng.Element?
---@field remove fun(self: throng.Row, reason?: string)
---@field number fun(self: throng.Row): integer

---@class throng.Scene
---@field name fun(self: throng.Scene): string
---@field kind fun(self: throng.Scene): string
---@field loaded fun(self: throng.Scene): boolean
---@field element fun(self: throng.Scene): throng.Element?
---@field state fun(self: throng.Scene): throng.Object
---@field spawn fun(self: throng.Scene, prototype: string|throng.Element, at: throng.Vector, name?: string): throng.Object
---@field add fun(self: throng.Scene, object: throng.Object)
---@field objects fun(self: throng.Scene): throng.Object[]
---@field players fun(self: throng.Scene): throng.Object[]
---@field near fun(self: throng.Scene, centre: throng.Vector, radius: number): throng.Object[]
---@field find fun(self: throng.Scene, name: string): throng.Object?
---@field tagged fun(self: throng.Scene, tag: string): throng.Object[]
---@field send fun(self: throng.Scene, type: string, message?: table)
---@field unload fun(self: throng.Scene)

---@class throng.Component
---@field [string] any
---@field object throng.Object
---@field sleep fun(self: throng.Component)
---@field wake fun(self: throng.Component)
---@field remove fun(self: throng.Component)

---@class throng.Game
---@field observe fun(member: string, observer: function)
---@field handle fun(type: string, reply_type_or_handler: string|function, handler?: function)
---@field on_mail fun(type: string, handler: fun(recipient: throng.Object, letter: table))
---@field command fun(usage: string, summary: string, role: "viewer"|"moderator"|"admin", handler: fun(call: table): any)
---@field component fun(name: string): throng.Component
---@field scene_type fun(name: string): table
---@field on_start fun(hook: fun())
---@field on_reload fun(hook: fun())
---@field on_create fun(hook: fun(player: throng.Object))
---@field on_enter fun(hook: fun(player: throng.Object))
---@field on_leave fun(hook: fun(player: throng.Object))
---@field on_chat fun(hook: fun(player: throng.Object, text: string): string?)
---@field on_drain fun(hook: fun(seconds_left: number))
---@field now fun(): number
---@field after fun(seconds: number, named_function: function, ...): integer
---@field every fun(seconds: number, named_function: function, ...): integer
---@field cancel fun(timer?: integer)
---@field transact fun(body: function, ...): ...
---@field memory fun(): table
---@field object fun(id?: string): throng.Object?
---@field element fun(id: string): throng.Element?
---@field elements fun(class: string): throng.Element[]
---@field players fun(): throng.Object[]
---@field scene fun(name: string): throng.Scene?
---@field load_instance fun(kind: string|throng.Element): throng.Scene
---@field load_scene fun(kind: string|throng.Element)
---@field travel fun(player: throng.Object, scene: string|throng.Scene, at?: throng.Vector)
---@field kick fun(player: throng.Object, reason: string)
---@field send_to_realm fun(type: string, message?: table)
---@field mail fun(recipient: string|throng.Object, type: string, letter?: table)
---@field id_of fun(class: string, name: string): string
---@field id_of_scene fun(scene: string): string
---@field open fun(class: string, name: string, use: fun(object: throng.Object, is_new: boolean), otherwise?: fun(why: string))
---@field visit fun(id: string, use: fun(object: throng.Object), otherwise?: fun(why: string))
---@field find_character fun(name: string, found: fun(id: string), otherwise?: fun(why: string))
---@field erase fun(object: throng.Object)
game = {}

---@type fun(x: number, y: number, z?: number): throng.Vector
vec = nil

---@type fun(text: string)
refuse = nil
)lua"
