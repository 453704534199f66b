//go:build js

package gl

import (
	"maps"
	"syscall/js"
)

// WebGL has objects where GL has numbers, so this file numbers them. A number
// that stands for nothing, such as 0 or one from a lost context, gives null.

type owned struct {
	value   js.Value
	context *Context
	// locations are a program's, by the name of the uniform.
	locations map[string]uint32
}

// Names up to len(borrowed) are lent in turn to objects of the caller's, whose
// deletion cannot be seen. That is several times what one saved state needs.
var (
	borrowed [256]js.Value
	lent     int

	objects  = map[uint32]owned{}
	lastName = uint32(len(borrowed))
	names    = js.Global().Get("WeakMap").New() // the reverse of objects
)

// Object returns the object that has a name.
func Object(name uint32) js.Value {
	if name > 0 && int(name) <= len(borrowed) {
		return borrowed[name-1]
	}
	if object, exists := objects[name]; exists {
		return object.value
	}
	return js.Null()
}

// Name returns a name for any object. One of the caller's must be used at once.
func Name(object js.Value) uint32 {
	if object.Type() != js.TypeObject {
		return 0
	}
	if name := names.Call("get", object); !name.IsUndefined() {
		return uint32(name.Int())
	}
	lent = lent%len(borrowed) + 1
	borrowed[lent-1] = object
	return uint32(lent)
}

// own names an object that was just made; 0 if none was.
func own(object js.Value) uint32 {
	if object.IsNull() {
		return 0
	}
	lastName++
	objects[lastName] = owned{value: object, context: current}
	names.Call("set", object, lastName)
	return lastName
}

func disown(method string, name uint32) {
	object, exists := objects[name]
	if !exists {
		return
	}
	object.context.value.Call(method, object.value)
	for _, location := range object.locations {
		delete(objects, location)
	}
	delete(objects, name)
}

func forgetObjectsOf(c *Context) {
	maps.DeleteFunc(objects, func(_ uint32, object owned) bool { return object.context == c })
}

// GetUniformLocation returns -1 for a uniform that the program lacks.
func GetUniformLocation(program uint32, name string) int32 {
	p := objects[program]
	if p.locations == nil {
		p.locations = map[string]uint32{}
		objects[program] = p
	}
	if _, asked := p.locations[name]; !asked {
		p.locations[name] = own(call("getUniformLocation", p.value, name))
	}
	if p.locations[name] == 0 {
		return -1
	}
	return int32(p.locations[name])
}
