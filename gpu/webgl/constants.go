//go:build js

package webgl

// The WebGL2 enumerations that the device uses.
const (
	glTriangles        = 0x0004
	glZero             = 0
	glOne              = 1
	glOneMinusSrcAlpha = 0x0303
	glFuncAdd          = 0x8006
	glMax              = 0x8008
	glGreater          = 0x0204
	glLessEqual        = 0x0203

	glDepthTest         = 0x0b71
	glBlend             = 0x0be2
	glDither            = 0x0bd0
	glPolygonOffsetFill = 0x8037

	glByte         = 0x1400
	glUnsignedByte = 0x1401
	glUnsignedInt  = 0x1405
	glFloat        = 0x1406
	glHalfFloat    = 0x140b

	glArrayBuffer        = 0x8892
	glElementArrayBuffer = 0x8893
	glUniformBuffer      = 0x8a11
	glDynamicDraw        = 0x88e8

	glTexture2D           = 0x0de1
	glTexture3D           = 0x806f
	glTexture0            = 0x84c0
	glMagFilter           = 0x2800
	glMinFilter           = 0x2801
	glWrapS               = 0x2802
	glWrapT               = 0x2803
	glWrapR               = 0x8072
	glCompareMode         = 0x884c
	glCompareFunc         = 0x884d
	glCompareRefToTexture = 0x884e
	glNearest             = 0x2600
	glLinear              = 0x2601
	glClampToEdge         = 0x812f

	glRGBA             = 0x1908
	glRGBA8            = 0x8058
	glSRGB8Alpha8      = 0x8c43
	glRGBA16F          = 0x881a
	glDepthComponent24 = 0x81a6

	glFramebuffer         = 0x8d40
	glReadFramebuffer     = 0x8ca8
	glDrawFramebuffer     = 0x8ca9
	glRenderbuffer        = 0x8d41
	glColorAttachment0    = 0x8ce0
	glDepthAttachment     = 0x8d00
	glFramebufferComplete = 0x8cd5
	glColorBufferBit      = 0x4000
	glDepthBufferBit      = 0x0100

	glFragmentShader = 0x8b30
	glVertexShader   = 0x8b31
	glLinkStatus     = 0x8b82

	glSamples              = 0x80a9
	glMaxTextureSize       = 0x0d33
	glMax3DTextureSize     = 0x8073
	glMaxRenderbufferSize  = 0x84e8
	glContextLost          = 0x9242
	glTimeElapsed          = 0x88bf
	glQueryResult          = 0x8866
	glQueryResultAvailable = 0x8867
)
