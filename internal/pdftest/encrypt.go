package pdftest

import (
	"bytes"
	"context"

	"github.com/pdfcpu/pdfcpu/pkg/api"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
)

// Encrypt protects a file with a key of 40 bits (RC4), or of 128 or 256 (AES).
func Encrypt(ctx context.Context, file []byte, user, owner string, bits int) ([]byte, error) {
	config := model.NewStatelessConfiguration()
	config.UserPW, config.OwnerPW, config.Permissions = user, owner, model.PermissionsNone
	config.EncryptUsingAES, config.EncryptKeyLength = bits > 40, bits
	var encrypted bytes.Buffer
	err := api.Encrypt(ctx, bytes.NewReader(file), &encrypted, config)
	return encrypted.Bytes(), err
}
