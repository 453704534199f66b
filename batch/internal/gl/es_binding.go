// Code generated from desktop_binding.go by go generate. DO NOT EDIT.

//go:build gles && !js

package gl

import gl "github.com/go-gl/gl/v3.0/gles2"

// The calls that every API has.
var (
	ActiveTexture                  = gl.ActiveTexture
	AttachShader                   = gl.AttachShader
	BeginQuery                     = gl.BeginQuery
	BindBuffer                     = gl.BindBuffer
	BindFramebuffer                = gl.BindFramebuffer
	BindSampler                    = gl.BindSampler
	BindTexture                    = gl.BindTexture
	BindVertexArray                = gl.BindVertexArray
	BlendEquationSeparate          = gl.BlendEquationSeparate
	BlendFuncSeparate              = gl.BlendFuncSeparate
	BlitFramebuffer                = gl.BlitFramebuffer
	CheckFramebufferStatus         = gl.CheckFramebufferStatus
	ClearBufferfv                  = gl.ClearBufferfv
	ColorMask                      = gl.ColorMask
	CompileShader                  = gl.CompileShader
	CreateProgram                  = gl.CreateProgram
	CreateShader                   = gl.CreateShader
	DeleteBuffers                  = gl.DeleteBuffers
	DeleteFramebuffers             = gl.DeleteFramebuffers
	DeleteProgram                  = gl.DeleteProgram
	DeleteQueries                  = gl.DeleteQueries
	DeleteShader                   = gl.DeleteShader
	DeleteTextures                 = gl.DeleteTextures
	DeleteVertexArrays             = gl.DeleteVertexArrays
	Disable                        = gl.Disable
	DrawArraysInstanced            = gl.DrawArraysInstanced
	Enable                         = gl.Enable
	EnableVertexAttribArray        = gl.EnableVertexAttribArray
	EndQuery                       = gl.EndQuery
	FramebufferTexture2D           = gl.FramebufferTexture2D
	FramebufferTextureLayer        = gl.FramebufferTextureLayer
	GenBuffers                     = gl.GenBuffers
	GenFramebuffers                = gl.GenFramebuffers
	GenQueries                     = gl.GenQueries
	GenTextures                    = gl.GenTextures
	GenVertexArrays                = gl.GenVertexArrays
	GetError                       = gl.GetError
	GetIntegerv                    = gl.GetIntegerv
	GetProgramiv                   = gl.GetProgramiv
	GetQueryiv                     = gl.GetQueryiv
	GetQueryObjectuiv              = gl.GetQueryObjectuiv
	GetShaderiv                    = gl.GetShaderiv
	GetUniformfv                   = gl.GetUniformfv
	IsEnabled                      = gl.IsEnabled
	LinkProgram                    = gl.LinkProgram
	PixelStorei                    = gl.PixelStorei
	Scissor                        = gl.Scissor
	TexParameteri                  = gl.TexParameteri
	TexStorage3D                   = gl.TexStorage3D
	Uniform1fv                     = gl.Uniform1fv
	Uniform1i                      = gl.Uniform1i
	Uniform1iv                     = gl.Uniform1iv
	Uniform2fv                     = gl.Uniform2fv
	Uniform2iv                     = gl.Uniform2iv
	Uniform3fv                     = gl.Uniform3fv
	Uniform3iv                     = gl.Uniform3iv
	Uniform4fv                     = gl.Uniform4fv
	Uniform4iv                     = gl.Uniform4iv
	UniformMatrix2fv               = gl.UniformMatrix2fv
	UniformMatrix3fv               = gl.UniformMatrix3fv
	UniformMatrix4fv               = gl.UniformMatrix4fv
	UseProgram                     = gl.UseProgram
	VertexAttribDivisor            = gl.VertexAttribDivisor
	VertexAttribIPointerWithOffset = gl.VertexAttribIPointerWithOffset
	VertexAttribPointerWithOffset  = gl.VertexAttribPointerWithOffset
	Viewport                       = gl.Viewport
)

// Those that only tests make.
var (
	BindRenderbuffer               = gl.BindRenderbuffer
	CullFace                       = gl.CullFace
	DeleteRenderbuffers            = gl.DeleteRenderbuffers
	DeleteSamplers                 = gl.DeleteSamplers
	Finish                         = gl.Finish
	FramebufferRenderbuffer        = gl.FramebufferRenderbuffer
	GenRenderbuffers               = gl.GenRenderbuffers
	GenSamplers                    = gl.GenSamplers
	IsBuffer                       = gl.IsBuffer
	IsFramebuffer                  = gl.IsFramebuffer
	IsProgram                      = gl.IsProgram
	IsQuery                        = gl.IsQuery
	IsShader                       = gl.IsShader
	IsTexture                      = gl.IsTexture
	IsVertexArray                  = gl.IsVertexArray
	RenderbufferStorageMultisample = gl.RenderbufferStorageMultisample
)

// Those that native.go wraps, and the binding's loader.
var (
	bufferData              = gl.BufferData
	clientWaitSync          = gl.ClientWaitSync
	compressedTexSubImage3D = gl.CompressedTexSubImage3D
	deleteSync              = gl.DeleteSync
	fenceSync               = gl.FenceSync
	getActiveUniform        = gl.GetActiveUniform
	getProgramInfoLog       = gl.GetProgramInfoLog
	getShaderInfoLog        = gl.GetShaderInfoLog
	getString               = gl.GetString
	getStringi              = gl.GetStringi
	getUniformLocation      = gl.GetUniformLocation
	goStr                   = gl.GoStr
	mapBufferRange          = gl.MapBufferRange
	readPixels              = gl.ReadPixels
	shaderSource            = gl.ShaderSource
	strs                    = gl.Strs
	texImage2D              = gl.TexImage2D
	texImage3D              = gl.TexImage3D
	texSubImage2D           = gl.TexSubImage2D
	texSubImage3D           = gl.TexSubImage3D
	unmapBuffer             = gl.UnmapBuffer
	initBinding             = gl.Init
)
