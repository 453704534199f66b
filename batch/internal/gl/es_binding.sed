1s|.*|// Code generated from desktop_binding.go by go generate. DO NOT EDIT.\
\
//go:build gles \&\& !js|
s|^import .*|import gl "github.com/go-gl/gl/v3.0/gles2"|
